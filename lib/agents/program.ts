export const PROGRAM = "decisionctl";

/** Every spelling of the commands that only a person may run. */
export const PEOPLE_ONLY = [
  "ack",
  "review-ack",
  "generate ack",
  "reject",
  "reopen",
  "keep",
  "retire",
  "amend",
  "review",
  "redact",
];

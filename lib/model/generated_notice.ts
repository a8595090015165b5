export const GENERATED_NOTICE =
  "generated; do not edit. `decisionctl generate` rewrites this file.";

/** Whether a file says that it is generated, in our words or another implementation's. */
export function hasGeneratedNotice(text: string): boolean {
  return /generated.{0,160}(?:do not|don't) edit|(?:do not|don't) edit.{0,160}generated/is.test(
    text,
  );
}

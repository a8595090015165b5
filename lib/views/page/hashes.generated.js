// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-N7Ub6IM9CBhL6TkKk8hIICSvHW+mkRdAcn5kNuNHu5A=";
export const STYLE_HASH = "sha256-gHRsPskHWlGaMGuofrf1w1Y8UstCq4w7g6f1U3OjwQE=";

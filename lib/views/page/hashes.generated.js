// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-vRRIRF8H7F71wXdts4McgI6kIwADoJAJ1KId3C+sSj0=";
export const STYLE_HASH = "sha256-OA5dlKMJNNJkv8hl2z68VSFMNyAW+I0VFyMcnmjmniE=";

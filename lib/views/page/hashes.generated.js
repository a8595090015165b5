// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-msOX/MWzZbN3qP3aUhNjZgRu060c0m3UclWLEH25ywc=";
export const STYLE_HASH = "sha256-5VZ9SCFXcZ5anviO3Vv9ObF1cyjGi48xB7QEqOOoDRQ=";

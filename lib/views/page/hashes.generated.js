// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-MAMkAK7IMR4IUIKc9AdHVfG+TxD/t7pODwBkO2qnOgc=";
export const STYLE_HASH = "sha256-5VZ9SCFXcZ5anviO3Vv9ObF1cyjGi48xB7QEqOOoDRQ=";

// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-eY22vAeYNza4BQkMrxU5NU/iAkMK3sYRMsDpMckugnE=";
export const STYLE_HASH = "sha256-DwjRgXmTLGjaU1S7ASaZuMYNUIqVJrVlhZXrxLweJ3o=";

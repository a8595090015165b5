// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-kcmPON7ZKXxhIVIS68ETQx8ITLPwFOmP8ZYwv1HvMeY=";
export const STYLE_HASH = "sha256-umuotFUWYypsxju0IQTYi49XBQGdtNQqZjSYh5dMrbQ=";

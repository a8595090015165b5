// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-kV3Lr/ycm7Y4gDQb6Mame9CT50x9u0D/NDZUl8NPtCk=";
export const STYLE_HASH = "sha256-umuotFUWYypsxju0IQTYi49XBQGdtNQqZjSYh5dMrbQ=";

// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-yIIJYeaIJIxYVr6sqox0Cy1iPNMR5e658GcYVkZXe4g=";
export const STYLE_HASH = "sha256-umuotFUWYypsxju0IQTYi49XBQGdtNQqZjSYh5dMrbQ=";

// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-bfgbOBiQc4/Fl2dImL6kMUxqW4B30hXkZa0qa3UtJys=";
export const STYLE_HASH = "sha256-umuotFUWYypsxju0IQTYi49XBQGdtNQqZjSYh5dMrbQ=";

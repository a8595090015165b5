// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-aYuFFSD5A0EOyfzSydrqT39YmCkG1q5uiOC683hJ3Nk=";
export const STYLE_HASH = "sha256-umuotFUWYypsxju0IQTYi49XBQGdtNQqZjSYh5dMrbQ=";

// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-2idt/lHdOhflVcfttdLbUIdTFTQlYeK4jDQhIyFEDfM=";
export const STYLE_HASH = "sha256-8mAh+2xVuGp33GAISxTn8HqtGbWaqYSp9LZKLD1evJk=";

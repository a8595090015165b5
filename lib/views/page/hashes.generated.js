// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-XlLjhPk1WYidKwqbWZw2HDj6DyBdGVH3E8Y0MaEDLHM=";
export const STYLE_HASH = "sha256-DwjRgXmTLGjaU1S7ASaZuMYNUIqVJrVlhZXrxLweJ3o=";

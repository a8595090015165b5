// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-jFjQhA+NOsA9s9XkOxPnJ3X+WKyf9GbnyzbWqHqADz8=";
export const STYLE_HASH = "sha256-rAeNBkFiIMX8y3mHsGzyfR3zyPOrE32QbhugzGjPbd8=";

// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-+uSR2W04VZXNaEd7dpu3LXSqlljYzUvK0523HioJaSM=";
export const STYLE_HASH = "sha256-rAeNBkFiIMX8y3mHsGzyfR3zyPOrE32QbhugzGjPbd8=";

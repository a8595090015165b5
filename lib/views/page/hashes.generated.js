// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-0Nah2Amh5F0HHyaCZ40sAzS3G2sfM94IFp/CPj7iLbA=";
export const STYLE_HASH = "sha256-rAeNBkFiIMX8y3mHsGzyfR3zyPOrE32QbhugzGjPbd8=";

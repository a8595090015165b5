// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-7SVx9D+w88GGnLWW1qdX4azX73VuJbyzpfPIgo8QRCQ=";
export const STYLE_HASH = "sha256-rAeNBkFiIMX8y3mHsGzyfR3zyPOrE32QbhugzGjPbd8=";

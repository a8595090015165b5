// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-uLSqJwAVXCHCnadsAOYGeIJwrQ/1J0qKxP3I+pjUIKE=";
export const STYLE_HASH = "sha256-Ud5AzmBTj4tUrtuLFM0VpU3Yxfgm+te9AvVo1rxcSx8=";

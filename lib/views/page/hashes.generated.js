// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-1ckPLtfssKlwXdNpnS8I3DOtMHD9knpWkdMr6oY8qhk=";
export const STYLE_HASH = "sha256-gHRsPskHWlGaMGuofrf1w1Y8UstCq4w7g6f1U3OjwQE=";

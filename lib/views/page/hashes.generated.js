// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-0QbVyzQc0vyFkTaCyTs0wU9op33+DZtzZnnTmRrobLM=";
export const STYLE_HASH = "sha256-+BR1p6aY6q2QkcmKMUZhIEmubsGttv0GPHU8O55rBJ4=";

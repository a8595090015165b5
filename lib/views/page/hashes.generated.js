// generated; do not edit. Run "deno task regenerate" to make it again.
export const SCRIPT_HASH = "sha256-SnhOCGIrnzw0Ks0MZmpbmnXVZNRh/DpLR5ATY1SxJ58=";
export const STYLE_HASH = "sha256-qsQs3vlvT8qK0qwaipiT1gtA0iEnOAn1AR4pSDsL1Pc=";

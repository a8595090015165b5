// generated; do not edit. Run "deno task regenerate" to make it again.
export const RECORD_FIELDS = ["v","id","ts","agent","run","type","tier","reversible","summary","why","alternatives","detail","code_refs","constraint","briefing","supersedes","owner"];
export const ATTRIBUTE_NAMES = ["scope","forbid","forbid_pattern","forbid_import","also_supersedes","once","waives","until","adopts","alias","owner","detail","triggers","review_on","decided_by","decided_on","affects","reverses","tags","sources","links","category","rigor","confidence","daci","ai_assistance","stated_status","imported_from"];

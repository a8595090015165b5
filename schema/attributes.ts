// What a decision can carry beyond its record. The latest value wins, and `null` clears one.
import * as z from "zod/mini";
import { LIMITS } from "./constants.ts";
import { day, decisionId, detailLink, oneLine } from "./fields.ts";

const name = oneLine(LIMITS.constraint);
const phrases = z.array(oneLine(LIMITS.why));

function clearable<T extends z.ZodMiniType>(type: T): z.ZodMiniOptional<z.ZodMiniNullable<T>> {
  return z.optional(z.nullable(type));
}

/** These change what binds, so they come with the record or from a person, never from an agent later. */
const binding = {
  scope: clearable(z.array(name)),
  forbid: clearable(z.array(name)),
  forbid_pattern: clearable(z.array(name)),
  forbid_import: clearable(z.array(name)),
  also_supersedes: clearable(z.array(decisionId)),
};

/** These say what kind of record it is. They come with it, and not even a person changes them. */
const fixed = {
  once: z.optional(z.literal(true, "must be true, or left out")),
  waives: z.optional(decisionId),
  /** A waiver's last day. */
  until: z.optional(day),
  adopts: z.optional(decisionId),
};

const descriptive = {
  alias: clearable(name),
  owner: clearable(name),
  detail: clearable(detailLink),
  triggers: clearable(phrases),
  review_on: clearable(day),
  decided_by: clearable(oneLine(LIMITS.why)),
  decided_on: clearable(day),
  affects: clearable(phrases),
  reverses: clearable(z.boolean()),
  tags: clearable(z.array(name)),
  sources: clearable(phrases),
  links: clearable(phrases),
  category: clearable(z.enum(["adr", "pdr", "tdr", "bdr", "odr"])),
  rigor: clearable(z.enum(["R1", "R2", "R3"])),
  confidence: clearable(z.union(
    [z.enum(["low", "medium", "high"]), z.number().check(z.minimum(0), z.maximum(1))],
    "must be low, medium, high, or a number from 0 to 1",
  )),
  daci: clearable(z.partial(z.strictObject({
    driver: name,
    decider: name,
    contributors: phrases,
    reviewers: phrases,
    performers: phrases,
    informed: phrases,
  }))),
  ai_assistance: clearable(z.partial(z.strictObject({
    used: z.boolean(),
    roles: phrases,
    external_data_shared: z.boolean(),
    citations_verified: z.boolean(),
    human_decider: name,
    reviewers: phrases,
  }))),
  /** What an imported document says of itself. It never ends a protected record. */
  stated_status: clearable(z.enum(["accepted", "deprecated", "superseded", "unknown"])),
  imported_from: clearable(z.strictObject({ file: oneLine(), hash: oneLine() })),
};

export const bindingAttributesSchema = z.strictObject(binding);
export const descriptiveAttributesSchema = z.strictObject(descriptive);
export const attributesSchema = z.strictObject({ ...binding, ...fixed, ...descriptive });

export const BINDING_ATTRIBUTES = Object.keys(binding);
export const FIXED_ATTRIBUTES = Object.keys(fixed);

/** Attributes as an event states them. */
export type AttributeChanges = z.infer<typeof attributesSchema>;
export type BindingChanges = z.infer<typeof bindingAttributesSchema>;
/** Attributes as they stand after all changes. */
export type Attributes = { [Name in keyof AttributeChanges]?: NonNullable<AttributeChanges[Name]> };

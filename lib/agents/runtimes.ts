export { PEOPLE_ONLY, PROGRAM } from "./program.ts";

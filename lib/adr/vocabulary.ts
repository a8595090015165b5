// What teams call fields, sections, statuses and months. Entries compare as `bareWords`.

/** Lower case, no accents, and single spaces for all that is not a letter or digit. */
export function bareWords(text: string): string {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC").toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}

function byWord<Name extends string>(table: Record<Name, string>): Map<string, Name> {
  return new Map(
    Object.entries<string>(table).flatMap(([name, words]) =>
      words.split(",").map((word) => [bareWords(word), name as Name] as const)
    ),
  );
}

const FIELDS = {
  title: "title, titel, titre, titulo, titolo, タイトル, 标题, 제목",
  number: "id, adr, number, adr id, adr number, adr no, nummer, numero",
  status: `status, state, lifecycle, outcome status,
    adr status, decision status, current status, status of the decision,
    zustand, statut, etat, estado, estatus, situacao, stato, статус, ステータス, 状態, 状态, 狀態, 상태`,
  decidedOn: `decision date, decided, decided on, decided at, date decided, date of decision,
    accepted on, accepted date, date accepted, approved on, approval date, date approved,
    entscheidungsdatum, entschieden am, date de decision, date de la decision, fecha de decision,
    data da decisao, 決定日, 决策日期, 결정일`,
  date: "date, dated, datum, fecha, data, dato, дата, 日付, 日期, 날짜, 일자",
  createdOn: `created, created on, created at, date created, creation date, created date, opened,
    proposed on, date proposed, proposal date, start date, published, written, erstellt, erstellt am,
    cree le, date de creation, creado, fecha de creacion, 作成日, 创建日期, 작성일`,
  changelog: `changelog, change log, history, revision history, status history, revisions,
    historie, anderungshistorie, historique, historial`,
  deciders:
    `deciders, decider, decision makers, decision maker, decided by, approved by, decision owners,
    approvers,
    approver, entscheider, entscheidungstrager, decideurs, decideur, decisionnaires, decisores,
    decidido por, 決定者, 决策者, 결정자`,
  owner: "owner, owners, decision owner, verantwortlich, responsable, responsables",
  supersedes: `supersedes, supercedes, replaces, obsoletes, reverses, ersetzt, remplace, reemplaza,
    reemplaza a, sustituye, sustituye a, substitui`,
  supersededBy:
    `superseded by, superceded by, replaced by, obsoleted by, deprecated by, reversed by,
    successor, ersetzt durch, abgelost durch, remplace par, remplacee par, reemplazado por,
    reemplazada por, sustituido por, sustituida por, substituido por, substituida por`,
  dependsOn: "depends on, blocked by, hangt ab von, depend de, depende de",
  parent: "parent",
  summary: "tldr, tl dr, summary, zusammenfassung, resume, resumen",
  rule: "rule",
  why: "why",
  reviewOn: "review on, review date, review by, next review",
  triggers: "review trigger, review triggers, revisit trigger, revisit triggers, triggers",
  tags: "tags, labels, keywords, schlagworter, mots cles, etiquetas",
  affects: "affects, files",
  category: "decision type",
};

const SECTIONS = {
  context: `context, context and problem statement, problem, problem statement, background, issue,
    motivation, kontext, kontext und problemstellung, problemstellung, contexte, contexto, contesto,
    контекст, コンテキスト, 背景, 上下文, 배경, 맥락`,
  decision: `decision, decisions, decision outcome, outcome, the decision, proposed decision,
    decision summary, resolution, solution,
    proposal, proposed solution, chosen option, entscheidung, entscheidungen,
    ergebnis der entscheidung, decisao, decisione, besluit, решение, 決定, 決定事項, 决策, 决定, 결정`,
  rationale: `rationale, reason, reasons, reasoning, justification, why, why deferred, why closed,
    begrundung, justificacion, justificativa, 理由`,
  drivers: "decision drivers, drivers, entscheidungskriterien",
  options: `considered options, options considered, options, alternatives, alternatives considered,
    considered alternatives, rejected alternatives, alternativen, betrachtete alternativen,
    betrachtete optionen, optionen, options envisagees, options considerees, alternatives envisagees,
    opciones consideradas, alternativas, alternativas consideradas`,
  consequences: `consequences, trade offs consequences, implications, konsequenzen, auswirkungen,
    consecuencias, consequencias, conseguenze, последствия, 結果, 影響, 后果, 결과`,
  triggers: `conditions for revision, conditions for reopening, resume when, revisit triggers,
    review triggers, revisit when, when to revisit`,
  abstract: "abstract, summary, overview, zusammenfassung, resume, resumen",
};

const STATUSES = {
  proposed: `proposed, proposal, proposing, draft, drafted, pending, review, in review, reviewing,
    under discussion, discussion, open, rfc, wip, work in progress, in progress, submitted,
    undecided, provisional, under review, candidate, exploring, a valider, 検討中, 待定,
    not accepted yet, not approved yet, awaiting, waiting for, unapproved, under consideration,
    ausstehend, en attente, vorgeschlagen,
    vorschlag, entwurf, offen, in diskussion, in prufung, propose, proposee, proposition, brouillon,
    en discussion, en cours, propuesto, propuesta, borrador, pendiente, en revision, proposto,
    proposta, rascunho, voorgesteld, предложено, 提案, 提议, 草案, 草稿, 제안`,
  accepted: `accepted, accept, approved, confirmed, implemented, adopted, active, decided, agreed,
    final, done, complete, completed, ratified, valid, gultig, in force, amended, in effect, implementable, current,
    applied, shipped, locked, amende par, amendee par, acte, actee, decide, decidee, adoptado,
    adoptada, decidido, 补充, 已实施, 已确认, 決定, 確定, 확정, akzeptiert, angenommen,
    beschlossen, entschieden, genehmigt, umgesetzt, aktiv, accepte, acceptee, approuve, approuvee,
    adopte, adoptee, valide, validee, aceptado, aceptada, aprobado, aprobada, implementado,
    implementada, vigente, aceito, aceita, aprovado, aprovada, accettato, accettata, geaccepteerd,
    принято, принят, 承認, 採用, 採択, 已接受, 接受, 已采纳, 采纳, 已批准, 승인, 채택`,
  rejected: `rejected, declined, closed, abandoned, withdrawn, cancelled, canceled, dropped,
    denied, discarded, won t do, won t pursue, ruled out, abgelehnt, verworfen, rejete,
    rejetee, refuse, refusee, abandonne, abandonnee, rechazado, rechazada, descartado, descartada,
    rejeitado, rejeitada, rifiutato, afgewezen, отклонено, 却下, 拒绝, 거부`,
  deferred: `deferred, on hold, postponed, parked, paused, zuruckgestellt, vertagt, reporte,
    reportee, differe, differee, aplazado, aplazada, pospuesto, pospuesta, adiado, 保留, 보류`,
  deprecated:
    `deprecated, obsolete, obsoleted, retired, reverted, outdated, expired, inactive, discontinued, rescinded, archived,
    revoked,
    veraltet, uberholt, deprecie, depreciee, obsoleto, obsoleta, deprecado, deprecada, depreciado,
    descontinuado, устарело, 非推奨, 廃止, 已弃用, 废弃, 폐기`,
  superseded: `superseded, superceded, superseeded, replaced, reversed, ersetzt, abgelost, remplace,
    remplacee, reemplazado, reemplazada, sustituido, sustituida, superado, superada, substituido,
    substituida, sostituito, vervangen, заменено, 置換, 置き換え, 取代, 替代, 대체`,
};

export type FieldName = keyof typeof FIELDS;
export type SectionName = keyof typeof SECTIONS;
export type Status = keyof typeof STATUSES | "unknown";

export const FIELD_NAMES: ReadonlyMap<string, FieldName> = byWord(FIELDS);
export const SECTION_NAMES: ReadonlyMap<string, SectionName> = byWord(SECTIONS);
export const STATUS_WORDS: ReadonlyMap<string, Status> = byWord(STATUSES);

/** Status words that are also everyday words. They count only at the start of a status. */
export const EVERYDAY_WORDS: ReadonlySet<string> = new Set(
  `open review discussion proposal active final done complete current closed applied locked candidate
  valid gultig accept decide propose valide acte offen 決定 提案`.split(/\s+/),
);

/** In calendar order. A date may cut any of them to three letters or more. */
export const MONTHS: readonly string[][] = [
  "january januar janvier enero janeiro gennaio januari",
  "february februar fevrier febrero fevereiro febbraio februari",
  "march marz mars marzo marco maart",
  "april avril abril aprile",
  "may mai mayo maio maggio mei",
  "june juni juin junio junho giugno",
  "july juli juillet julio julho luglio",
  "august aout agosto augustus",
  "september septembre septiembre setembro settembre",
  "october oktober octobre octubre outubro ottobre",
  "november novembre noviembre novembro",
  "december dezember decembre diciembre dezembro dicembre",
].map((names) => names.split(" "));

const NOTHING = new Set(
  `, none, n a, na, no, false, null, nil, tbd, unknown, not specified, not applicable, nothing, nobody,
  nein, kein, keine, keiner, non, aucun, aucune, ningun, ninguno, ninguna, nenhum, nenhuma, nessuno,
  geen, нет, なし, 无, 없음`.split(",").map(bareWords),
);
const OPENS_WITH_NOTHING =
  /^(none|n a|nothing|not|no one|tb[acd]|todo|to be|if (any|applicable)|nicht|noch (nicht|keine?)|keine[rs]?|entfallt|aucune?|neant|sans objet|ningun[oa]?|no aplica)( |$)/;

/** Words that stand where a value would be, and mean that there is none. */
export function saysNothing(text: string): boolean {
  return NOTHING.has(bareWords(text));
}

/** A field that was left unfilled: "N/A (first version)", "none yet", "ADR-XXXX", "{name}". */
export function isUnfilled(text: string): boolean {
  return saysNothing(text) || OPENS_WITH_NOTHING.test(bareWords(text)) ||
    /^\W*[{<]\D*[}>]\W*$|^\W*(\w+[ -])?(x{3,}|n{3,})\b/i.test(text);
}

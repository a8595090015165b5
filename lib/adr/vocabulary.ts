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
  title:
    "title, titel, titre, titulo, titolo, tytuł, название, заголовок, タイトル, 标题, 標題, 제목",
  number: "id, adr, number, adr id, adr number, adr no, nummer, numero, rfc, pep, eip, kep",
  status: `status, state, lifecycle, outcome status,
    adr status, decision status, current status, status of the decision,
    zustand, statut, etat, estado, estatus, situacao, stato, статус, ステータス, 状態, 状态, 狀態, 상태,
    stan, stav, tila, durum, trạng thái, estat, état de la décision, estado de la decisión, состояние,
    document status, decision state, starea, stare, állapot, κατάσταση, staat, stato della decisione,
    стан, 状況, 决策状态, 当前状态`,
  decidedOn: `decision date, decided, decided on, decided at, date decided, date of decision,
    accepted on, accepted date, date accepted, approved on, approval date, date approved,
    entscheidungsdatum, entschieden am, date de decision, date de la decision, fecha de decision,
    approved date, date of approval, date ratified, date agreed, agreed on, acceptance date, adopted on, date adopted, effective date, ratified on,
    beschlossen am, beschlussdatum, data decyzji, дата решения, дата принятия, 承認日, 採用日, 决定日期,
    data da decisao, 決定日, 决策日期, 결정일`,
  date:
    `date, dates, dated, adr date, date time, datum, fecha, data, dato, päivämäärä, tarih, tanggal,
    ngày, дата, 日付, 日時, 日期, 时间, 날짜, 일자, 일시`,
  createdOn: `created, created on, created at, date created, creation date, created date, opened,
    proposed on, date proposed, proposal date, start date, published, written, erstellt, erstellt am,
    proposed date, drafted, drafted on, recorded, recorded on, date recorded, date written, authored,
    submitted on, date submitted, date started, started, started on, date drafted, draft date,
    date documented, documented on, date opened, date raised, date published, date of creation, issued, publish date, original date, erstellungsdatum,
    data de criação, criado em, дата создания, 起票日, 提案日, 创建时间, 建立日期,
    cree le, date de creation, creado, fecha de creacion, 作成日, 创建日期, 작성일`,
  changelog: `changelog, change log, history, revision history, status history, revisions,
    change history, version history, document history, decision history, revision log, changes log,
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
    superseeded by, overridden by, succeeded by, superseded by adr, superseding adr, replacement,
    sostituito da, vervangen door, zastąpiony przez, ersatt av, заменён на, 後継, 被取代,
    successor, ersetzt durch, abgelost durch, remplace par, remplacee par, reemplazado por,
    reemplazada por, sustituido por, sustituida por, substituido por, substituida por`,
  dependsOn: "depends on, blocked by, hangt ab von, depend de, depende de",
  parent: "parent",
  summary: "tldr, tl dr, summary, zusammenfassung, resume, resumen",
  reason:
    `rejection reason, reason for rejection, reasons for rejection, why rejected, status reason,
    withdrawal reason, rejected because, rejection rationale, deferral reason, reason for deferral, ablehnungsgrund,
    motif du rejet, motivo del rechazo, 却下理由, 拒绝原因`,
  updatedOn: `updated, updated on, updated at, last updated, last update, date updated, modified,
    last modified, lastmod, date revised, revised`,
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
    kontekst, bakgrund, контекст, 文脈, 컨텍스트, コンテキスト, 背景, 上下文, 배경, 맥락`,
  decision: `decision, decisions, decision outcome, outcome, the decision, proposed decision,
    decision summary, resolution, solution,
    proposal, proposed solution, chosen option, entscheidung, entscheidungen,
    ergebnis der entscheidung, decisao, decisione, besluit, beslissing, decyzja, beslut, beslutning, решение, рішення, 決定内容, 決策, 결정 사항, 決定, 決定事項, 决策, 决定, 결정`,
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
    proposta, rascunho, voorgesteld, предложено, 提案, 提议, 草案, 草稿, 제안,
    active review, active discussion, active draft, final review, final draft, current draft,
    current proposal, accepted for review, accepted for discussion, returned for revision, assess, propus,
    in consideration, considering, considered, last call, final comment period, fcp, idea, ideation,
    new, design, in design, planned, planning, suggested, suggestion, tentative, preliminary, experimental, experiment,
    trial, trialing, trialling, pilot, evaluating, evaluation, investigating, investigation, research,
    researching, exploration, exploratory, spike, discussing, drafting, prediscussion, incubating,
    request for comments, request for comment, needs, waiting, unresolved, unconfirmed, unreviewed,
    not started, todo, to do, backlog, voting, in arbeit, in bearbeitung, in abstimmung, zur diskussion,
    à l'étude, en revue, en discusión, en evaluación, en progreso, em análise, em discussão, em revisão,
    em andamento, pendente, aguardando, bozza, in attesa, in discussione, in revisione, voorstel, concept,
    in behandeling, proponowany, proponowana, proponowane, propozycja, szkic, föreslagen, förslag, utkast,
    foreslått, forslag, navrženo, návrh, önerildi, taslak, diusulkan, đề xuất, предложен, предложение,
    предлагается, черновик, на рассмотрении, обсуждается, ожидает, запропоновано, 下書き, ドラフト,
    レビュー中, 議論中, 審議中, 未定, 提議, 拟议, 讨论中, 评审中, 审核中, 待审, 待评审, 초안, 검토, 논의`,
  accepted: `accepted, accept, approved, confirmed, implemented, adopted, active, decided, agreed,
    final, done, complete, completed, ratified, valid, gultig, in force, amended, in effect, implementable, current,
    applied, shipped, locked, amende par, amendee par, acte, actee, decide, decidee, adoptado,
    adoptada, decidido, 补充, 已实施, 已确认, 決定, 確定, 확정, akzeptiert, angenommen,
    beschlossen, entschieden, genehmigt, umgesetzt, aktiv, accepte, acceptee, approuve, approuvee,
    adopte, adoptee, valide, validee, aceptado, aceptada, aprobado, aprobada, implementado,
    implementada, vigente, aceito, aceita, aprovado, aprovada, accettato, accettata, geaccepteerd,
    принято, принят, 承認, 採用, 採択, 已接受, 接受, 已采纳, 采纳, 已批准, 승인, 채택,
    settled, finalized, finalised, enacted, effective, established, in use, living,
    normative, enforced, acceptat, acceptată, aprobat, elfogadva,
    acepted, accpeted, acceped, signed off, bestätigt, freigegeben, implementiert, verabschiedet,
    implémenté, implémentée, en vigueur, activo, activa, adotado, adotada, ativo, ativa, aceite,
    approvato, approvata, adottato, adottata, aanvaard, goedgekeurd, aangenomen, zaakceptowany,
    zaakceptowana, zaakceptowane, zaakceptowano, przyjęty, przyjęta, przyjęte, zatwierdzony,
    zatwierdzona, accepterad, godkänd, beslutad, antagen, godkjent, akseptert, vedtatt, godkendt,
    accepteret, hyväksytty, přijato, schváleno, kabul edildi, onaylandı, diterima, disetujui,
    chấp nhận, đã chấp nhận, принята, утверждено, утверждён, одобрено, реализовано, прийнято, 採用中,
    受理, 受諾, 受け入れ, 合意, 実装済, 批准, 通过, 通過, 採納, 采用, 已决定, 已实现, 已完成, 已落地, 完了, 완료, 生效, 수락, 수용, 결정`,
  rejected: `rejected, declined, closed, abandoned, withdrawn, cancelled, canceled, dropped,
    denied, discarded, won t do, won t pursue, ruled out, abgelehnt, verworfen, rejete,
    rejetee, refuse, refusee, abandonne, abandonnee, rechazado, rechazada, descartado, descartada,
    rejeitado, rejeitada, rifiutato, afgewezen, отклонено, 却下, 拒绝, 거부,
    decided against, respins, elutasítva,
    refused, disapproved, vetoed, dismissed, not pursued, not planned, wontfix, won t fix, scrapped,
    zurückgezogen, annulé, annulée, cancelado, cancelada, recusado, recusada, rifiutata, respinto,
    verworpen, ingetrokken, odrzucony, odrzucona, odrzucone, avvisad, förkastad, avvist, zamítnuto,
    reddedildi, ditolak, отклонён, отклонена, отвергнуто, відхилено, 棄却, 否決, 否認, 見送り, 取り下げ,
    拒絕, 否决, 驳回, 기각, 반려, 거절, 철회`,
  deferred: `deferred, on hold, postponed, parked, paused, zuruckgestellt, vertagt, reporte,
    reportee, differe, differee, aplazado, aplazada, pospuesto, pospuesta, adiado, 保留, 보류,
    stagnant, stalled, dormant, shelved, suspended, tabled, blocked, icebox, pausiert, en pause,
    suspendu, adiada, rinviato, uitgesteld, odłożony, отложено, 延期, 搁置, 暂缓, 推迟, 연기`,
  deprecated:
    `deprecated, obsolete, obsoleted, retired, reverted, outdated, expired, inactive, discontinued, rescinded, archived,
    revoked,
    veraltet, uberholt, deprecie, depreciee, obsoleto, obsoleta, deprecado, deprecada, depreciado,
    descontinuado, устарело, 非推奨, 廃止, 已弃用, 废弃, 폐기,
    depreciated, depricated, deprecate, historical, historic, sunset, removed, invalid, invalidated,
    void, defunct, rolled back, hinfällig, aufgehoben, caduc, caduque, depreciada, deprecato, deprecata,
    verouderd, vervallen, przestarzały, wycofany, föråldrad, utgått, устарел, устарела, отменено,
    застаріло, 廃棄, 失効, 弃用, 棄用, 废止, 作废, 过时, 폐지`,
  superseded: `superseded, superceded, superseeded, replaced, reversed, ersetzt, abgelost, remplace,
    remplacee, reemplazado, reemplazada, sustituido, sustituida, superado, superada, substituido,
    substituida, sostituito, vervangen, заменено, 置換, 置き換え, 取代, 替代, 대체,
    supersed, superceeded, superseced, superced, overridden,
    overruled, supplanted, subsumed, succeeded by, merged into, folded into, absorbed by, absorbed into,
    supplanté, supplantée, supersedido, supersedida, sostituita, superato, superata, zastąpiony,
    zastąpiona, zastąpione, ersatt, erstattet, nahrazeno, заменён, заменена, замещено, замінено, 置換え,
    差し替え, 替换`,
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
  valid gultig accept decide propose valide acte offen 決定 提案 결정 通过 通過 完了 완료 completed settled
  effective established living new design idea planned planning considered considering research experiment trial
  pilot spike evaluation investigation exploration suggestion needs waiting backlog voting concept
  assess blocked removed invalid void historical historic sunset tabled activo activa ativo ativa`
    .split(
      /\s+/,
    ),
);

/** Words that deny an acceptance, make it conditional or put it in the past, and are no status. */
export const DOUBTING_WORDS: readonly string[] = `not, never, no longer, nobody, instead, mistake,
  accident, originally, formerly, until, before, moved to, moved away, gave it up, given up, halted,
  mothballed, undone, overturned, if, unless, once, only when, provided, providing, assuming,
  contingent, conditional, conditionally, on condition, on the condition, subject to, pending,
  awaiting, as long as, dependent on, depending on, in principle, in theory, provisional,
  provisionally, tentative, tentatively, nicht, nie, wenn, falls, sofern, vorbehaltlich, vorbehalt,
  bedingung, ursprünglich, vorläufig, zurückgenommen, pas, jamais, si, sous réserve, à condition,
  provisoire, en attente, ya no, nunca, siempre que, sujeto a, sujeta a, condicionado, condicionada,
  pendiente, não, desde que, sujeito a, sujeita a, pendente, non, a condizione, con riserva, niet,
  mits, indien, onder voorbehoud, jeśli, pod warunkiem, inte, förutsatt, kumottu, не, если,
  при условии, условно, 無効, 暫定, 条件付, 有条件, 暂定, 不再, 조건부, 잠정, 무효`
  .split(",").map(bareWords);

/** In calendar order. A date may cut any of them to three letters or more. */
export const MONTHS: readonly string[][] = [
  "january januar janvier enero janeiro gennaio januari января stycznia",
  "february februar fevrier febrero fevereiro febbraio februari февраля lutego",
  "march marz mars marzo marco maart марта marca",
  "april avril abril aprile апреля kwietnia",
  "may mai mayo maio maggio mei мая maja",
  "june juni juin junio junho giugno июня czerwca",
  "july juli juillet julio julho luglio июля lipca",
  "august aout agosto augustus августа sierpnia augusti",
  "september septembre septiembre setembro settembre сентября wrzesnia",
  "october oktober octobre octubre outubro ottobre октября pazdziernika",
  "november novembre noviembre novembro ноября listopada",
  "december dezember decembre diciembre dezembro dicembre декабря grudnia",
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

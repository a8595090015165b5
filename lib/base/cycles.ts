/**
 * Groups the nodes that can reach each other (Tarjan's algorithm). A group comes after every group
 * that it points to. It keeps its own stack, since a chain can be longer than the call stack.
 */
export function stronglyConnected<Node>(
  starts: Iterable<Node>,
  edgesOf: (node: Node) => readonly Node[],
): Node[][] {
  interface Visit {
    node: Node;
    index: number;
    lowest: number;
    edges: readonly Node[];
    nextEdge: number;
    grouped: boolean;
  }
  const visits = new Map<Node, Visit>();
  const path: Visit[] = [];
  const ungrouped: Visit[] = [];
  const groups: Node[][] = [];

  function enter(node: Node): void {
    const index = visits.size;
    const visit = { node, index, lowest: index, edges: edgesOf(node), nextEdge: 0, grouped: false };
    visits.set(node, visit);
    path.push(visit);
    ungrouped.push(visit);
  }

  function leave(visit: Visit): void {
    path.pop();
    const parent = path.at(-1);
    if (parent) parent.lowest = Math.min(parent.lowest, visit.lowest);
    if (visit.lowest !== visit.index) return;
    const group = ungrouped.splice(ungrouped.lastIndexOf(visit));
    for (const member of group) member.grouped = true;
    groups.push(group.map((member) => member.node));
  }

  for (const start of starts) {
    if (!visits.has(start)) enter(start);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      if (visit.nextEdge === visit.edges.length) {
        leave(visit);
        continue;
      }
      const target = visit.edges[visit.nextEdge++];
      const seen = visits.get(target);
      if (!seen) enter(target);
      else if (!seen.grouped) visit.lowest = Math.min(visit.lowest, seen.index);
    }
  }
  return groups;
}

// What the browser keeps for this page between visits.

export class Stored<Value> {
  /** False once the browser has refused to keep it. */
  durable = true;
  private readonly key: string;

  constructor(name: string) {
    // Browsers may give all local files one store, so each page has keys of its own.
    this.key = `decisionctl:${name}:${location.pathname}`;
  }

  read(): Partial<Value> {
    try {
      return JSON.parse(localStorage.getItem(this.key) ?? "{}") ?? {};
    } catch {
      // Storage is refused or holds something else. The next write finds out which.
      return {};
    }
  }

  write(value: Value): void {
    try {
      localStorage.setItem(this.key, JSON.stringify(value));
      this.durable = true;
    } catch {
      this.durable = false;
    }
  }

  onChangeInOtherTab(listener: () => void): void {
    addEventListener("storage", ({ key }) => key === this.key && listener());
  }
}

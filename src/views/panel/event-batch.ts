import type { RunEvent } from '../../engine/events';

const FLUSH_MS = 25;

/** Gathers events for a moment and joins neighbouring deltas, so that a fast model costs the page few messages. */
export class EventBatch {
  private events: RunEvent[] = [];
  private timer?: NodeJS.Timeout;

  constructor(private readonly send: (events: RunEvent[]) => void) {}

  add(event: RunEvent): void {
    const last = this.events.at(-1);
    if (event.type === 'delta' && last?.type === 'delta' && last.channel === event.channel && last.taskId === event.taskId) {
      this.events[this.events.length - 1] = { ...last, text: last.text + event.text };
    } else {
      this.events.push(event);
    }
    this.timer ??= setTimeout(() => {
      const { events } = this;
      this.clear();
      this.send(events);
    }, FLUSH_MS);
  }

  clear(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.events = [];
  }
}

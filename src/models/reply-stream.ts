import { type DeltaSink, ModelError } from './chat-model';

const [THINK_OPEN, THINK_CLOSE] = ['<think>', '</think>'];
/** A reply whose last this-many characters repeat one short fragment has looped. */
const LOOP_SPAN = 2000;
/** Prefills are for the smallest models, which loop most and write slowest. */
const PREFILLED_LOOP_SPAN = 500;
const FEWEST_REPEATS = 6;
/** Bounds memory should a server ignore the token limit. */
const MAX_REPLY_CHARACTERS = 2_000_000;

/** Gathers a streamed reply. It moves a leading `<think>` block to the reasoning, and ends a reply that loops. */
export class ReplyStream {
  text = '';
  thinking = '';
  private place: 'start' | 'thought' | 'after-thought' | 'answer';
  private held = '';
  private recent = '';
  private readonly loopSpan: number;

  /** A reply that continues a prefill is past the place where a model thinks, so a tag there is content. */
  constructor(
    private readonly onDelta: DeltaSink,
    continuesPrefill = false,
  ) {
    this.place = continuesPrefill ? 'answer' : 'start';
    this.loopSpan = continuesPrefill ? PREFILLED_LOOP_SPAN : LOOP_SPAN;
  }

  addContent(content: string): void {
    this.held += content;
    if (this.place === 'start') {
      const start = this.held.trimStart();
      if (start.startsWith(THINK_OPEN)) [this.place, this.held] = ['thought', start.slice(THINK_OPEN.length)];
      else if (THINK_OPEN.startsWith(start) && this.held.length < LOOP_SPAN) return;
      else this.place = 'answer';
    }
    if (this.place === 'thought') {
      const close = this.held.indexOf(THINK_CLOSE);
      this.release('thinking', close < 0 ? Math.max(0, this.held.length - THINK_CLOSE.length + 1) : close);
      if (close < 0) return;
      [this.place, this.held] = ['after-thought', this.held.slice(THINK_CLOSE.length)];
    }
    if (this.place === 'after-thought') {
      this.held = this.held.trimStart();
      if (!this.held) return;
      this.place = 'answer';
    }
    this.release('text');
  }

  add(channel: 'thinking' | 'text', piece: string): void {
    if (!piece) return;
    this[channel] += piece;
    this.onDelta(channel, piece);
    this.recent = (this.recent + piece).slice(-this.loopSpan);
    const period = this.recent.length < this.loopSpan ? -1 : this.recent.indexOf(this.recent.slice(0, -this.loopSpan / FEWEST_REPEATS), 1);
    if (period > 0 || this[channel].length > MAX_REPLY_CHARACTERS) throw new ModelError('bad-output', 'The model kept repeating itself.');
  }

  end(): void {
    this.release(this.place === 'thought' ? 'thinking' : 'text');
  }

  private release(channel: 'thinking' | 'text', length = this.held.length): void {
    const piece = this.held.slice(0, length);
    this.held = this.held.slice(length);
    this.add(channel, piece);
  }
}

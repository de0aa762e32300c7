import { useEffect, useState } from 'preact/hooks';
import { reduce, type RunState } from '../../engine/state';
import type { FromPage, Section, ToPage } from '../panel/protocol';

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const vscode = acquireVsCodeApi();

export const send = (message: FromPage): void => vscode.postMessage(message);

interface View {
  /** False until the first snapshot. */
  loaded: boolean;
  state?: RunState;
  /** A new object for every request, even for the same section. */
  revealed?: Section;
}

function receive(view: View, message: ToPage): View {
  switch (message.type) {
    case 'snapshot':
      return { loaded: true, state: message.state };
    case 'events':
      return { ...view, state: view.state && message.events.reduce(reduce, view.state) };
    case 'reveal':
      return { ...view, revealed: message.section };
    default:
      return view;
  }
}

/** Mirrors the extension's state of the run. */
export function useRun(): View {
  const [view, setView] = useState<View>({ loaded: false });
  useEffect(() => {
    const listener = ({ data }: MessageEvent<ToPage>) => setView((current) => receive(current, data));
    window.addEventListener('message', listener);
    send({ type: 'ready' });
    return () => window.removeEventListener('message', listener);
  }, []);
  return view;
}

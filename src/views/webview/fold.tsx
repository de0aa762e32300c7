import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from './controls';

interface FoldProps {
  class: string;
  summary: ComponentChildren;
  /** Followed until the reader opens or closes the fold. */
  openByDefault?: boolean;
  children: ComponentChildren;
}

/** What is folded away is not rendered, which keeps a long run's page small. */
export function Fold({ class: className, summary, openByDefault = false, children }: FoldProps) {
  const [chosen, choose] = useState<boolean>();
  const open = chosen ?? openByDefault;
  return (
    <div class={`fold ${className}`}>
      <button class="fold-summary" aria-expanded={open} onClick={() => choose(!open)}>
        {summary}
        <Icon name={open ? 'chevron-down' : 'chevron-right'} />
      </button>
      {open && <div class="fold-body">{children}</div>}
    </div>
  );
}

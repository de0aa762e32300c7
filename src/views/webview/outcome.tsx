import type { ChangeSummary, RunFailure } from '../../engine/events';
import { counted, report } from '../../engine/report';
import { awaitsReview, type RunState } from '../../engine/state';
import { CHANGE_LOOKS, changeKindLabel, TASK_LOOKS } from '../labels';
import { FIXES } from '../panel/protocol';
import { Button, Icon, IconButton, StatusIcon } from './controls';
import { send } from './extension-link';
import { Markdown } from './markdown';

/** How an ended run went: the model's answer, then the facts. */
export function Outcome({ state }: { state: RunState }) {
  const { headline, changes, failedTasks, cost } = report(state);
  return (
    <>
      {state.answer && (
        <section class="outcome" aria-label="Answer">
          <h2>Answer</h2>
          <Markdown text={state.answer} />
        </section>
      )}
      {state.error && <Failure failure={state.error} />}
      <section class="outcome" aria-label="Report">
        <h2>{headline}</h2>
        {failedTasks.map(({ task, status, result }) => (
          <p class="notice">
            <StatusIcon look={TASK_LOOKS[status]} />
            <span>
              <strong>{task.description}</strong> {result}
            </span>
          </p>
        ))}
        {changes.length > 0 && <Changes changes={changes} />}
        <p class="muted small">{changes.length ? cost : `No files changed · ${cost}`}</p>
      </section>
    </>
  );
}

const Failure = ({ failure }: { failure: RunFailure }) => (
  <div class="callout failure" role="alert">
    <p class="notice">
      <StatusIcon look={TASK_LOOKS.failed} />
      <span>{failure.message}</span>
    </p>
    <div class="actions">
      {FIXES[failure.kind].map((fix, index) => (
        <Button label={fix} message={{ type: 'fix', fix }} primary={index === 0} />
      ))}
    </div>
  </div>
);

function Changes({ changes }: { changes: ChangeSummary[] }) {
  const pending = changes.filter(awaitsReview).length;
  return (
    <div class="changes">
      <div class="changes-header">
        <span>{pending ? `${counted(pending, 'change')} to review` : `${counted(changes.length, 'change')} reviewed`}</span>
        {pending > 0 && (
          <div class="actions">
            <Button label="Accept All" message={{ type: 'acceptAll' }} primary />
            <Button label="Reject All" message={{ type: 'rejectAll' }} />
          </div>
        )}
      </div>
      <ul>
        {changes.map((change) => (
          <Change key={change.path} change={change} />
        ))}
      </ul>
    </div>
  );
}

function Change({ change }: { change: ChangeSummary }) {
  const { path, status, problem } = change;
  return (
    <li>
      <div class="change">
        <button class="change-name" title={`Open the diff of ${path}`} onClick={() => send({ type: 'openChange', path })}>
          {status === 'pending' ? <Icon name="file" /> : <StatusIcon look={CHANGE_LOOKS[status]} />}
          <span class="change-path">{path}</span>
          <span class="added small">+{change.addedLines}</span>
          <span class="removed small">−{change.removedLines}</span>
          <span class="change-path muted small">{changeKindLabel(change)}</span>
        </button>
        {status === 'accepted' || status === 'rejected' ? (
          <span class="muted small">{CHANGE_LOOKS[status].label}</span>
        ) : (
          <>
            <IconButton icon="check" label={`Accept ${path}`} message={{ type: 'acceptChange', path }} />
            <IconButton icon="discard" label={`Reject ${path}`} message={{ type: 'rejectChange', path }} />
          </>
        )}
      </div>
      {status === 'conflict' && <p class="change-problem small">{problem}</p>}
    </li>
  );
}

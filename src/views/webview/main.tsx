import { render } from 'preact';
import { report } from '../../engine/report';
import { isRunning, type RunState } from '../../engine/state';
import type { Question } from '../../tools/tool';
import type { Section } from '../panel/protocol';
import { Button, Icon } from './controls';
import { useRun } from './extension-link';
import { useFollowOutput } from './follow-output';
import { Outcome } from './outcome';
import { Sections } from './sections';

function Page() {
  const { loaded, state, revealed } = useRun();
  if (state) return <RunView key={state.runId} state={state} revealed={revealed} />;
  if (!loaded) return null;
  return (
    <main class="empty">
      <p>Give the team a goal, and watch it work here.</p>
      <Button label="Run Goal" message={{ type: 'runGoal' }} primary />
    </main>
  );
}

function RunView({ state, revealed }: { state: RunState; revealed?: Section }) {
  const running = isRunning(state);
  const { model } = state;
  return (
    <>
      <main {...useFollowOutput(state)}>
        <header>
          <h1>{state.goal}</h1>
          {model && (
            <p class="muted small">{`${model.name} · ${model.window.toLocaleString('en')}-token window · ${model.toolMode} tools`}</p>
          )}
        </header>
        <Sections state={state} revealed={revealed} />
        {!running && <Outcome state={state} />}
      </main>
      <footer>
        {state.question && <QuestionBox question={state.question} />}
        <div class="status">
          {running && <Icon name="loading codicon-modifier-spin" />}
          <span class={running ? 'muted' : 'muted unseen'} role="status">
            {running ? activity(state) : report(state).headline}
          </span>
          {running ? (
            <Button key="stop" label="Stop" message={{ type: 'stop' }} />
          ) : (
            <Button label="New Goal" message={{ type: 'runGoal' }} />
          )}
        </div>
      </footer>
    </>
  );
}

function activity({ waiting, status, tasks }: RunState): string {
  if (waiting) return waiting;
  if (status === 'planning') return 'Designing the team';
  const index = tasks.findIndex((task) => task.status === 'running');
  const role = tasks[index]?.task.assigned_agent_role;
  return role ? `${role} is working on task ${index + 1} of ${tasks.length}` : 'Working';
}

const QuestionBox = ({ question }: { question: Question }) => (
  <div class="callout" role="alert">
    <p class="notice">
      <Icon name="shield" />
      <span>{question.text}</span>
    </p>
    <div class="actions">
      <Button label="Allow" message={{ type: 'answer', allowed: true }} primary />
      <Button label="Don't Allow" message={{ type: 'answer', allowed: false }} />
    </div>
  </div>
);

render(<Page />, document.getElementById('root')!);

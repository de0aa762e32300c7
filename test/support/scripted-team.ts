/** The architect's reply: one Writer, whose one task writes `outputFiles`. */
export function writerPlan(outputFiles: string[]) {
  const team = {
    agents: [{ role: 'Writer', goal: 'Write the files', backstory: 'Careful.', assigned_tools: ['read_file', 'write_file', 'edit_file'] }],
    tasks: [
      {
        description: 'Do the work',
        expected_output: 'The result',
        assigned_agent_role: 'Writer',
        input_files: [],
        output_files: outputFiles,
      },
    ],
  };
  return { text: JSON.stringify(team) };
}

export const writeCalls = (files: Record<string, string>) =>
  Object.entries(files).map(([path, content]) => ({ name: 'write_file', arguments: { path, content } }));

/** Every reply of a run that proposes `files`. */
export const runThatWrites = (files: Record<string, string>) => [
  writerPlan(Object.keys(files)),
  { calls: writeCalls(files) },
  { text: 'Done.' },
];

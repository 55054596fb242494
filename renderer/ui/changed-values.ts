interface Edited<Values> {
  getValues(): Values;
  getInitialValues(): Values;
  setInitialValues(values: Values): void;
  setValues(values: Partial<Values>): void;
  reset(): void;
}

function differing<Values extends object>(now: Values, before: Values): Partial<Values> {
  const changed = Object.entries(now).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(Reflect.get(before, name)),
  );
  return Object.fromEntries(changed) as Partial<Values>;
}

/** Only what was edited here, so that saving does not undo what somebody else changed meanwhile. */
export const changedValues = <Values extends object>(
  form: Pick<Edited<Values>, 'getValues' | 'getInitialValues'>,
) => differing(form.getValues(), form.getInitialValues());

/** Shows the values as they were saved. What is edited before the answer comes stays, unsaved. */
export async function showSaved<Values extends object>(
  form: Edited<Values>,
  saving: Promise<NoInfer<Values>>,
): Promise<void> {
  const sent = form.getValues();
  const saved = await saving;
  const editedMeanwhile = differing(form.getValues(), sent);
  form.setInitialValues(saved);
  form.reset();
  form.setValues(editedMeanwhile);
}

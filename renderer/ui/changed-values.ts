/** Only what was edited here, so that saving does not undo what somebody else changed meanwhile. */
export function changedValues<Values extends object>(form: {
  getValues(): Values;
  getInitialValues(): Values;
}): Partial<Values> {
  const before = form.getInitialValues();
  const changed = Object.entries(form.getValues()).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(Reflect.get(before, name)),
  );
  return Object.fromEntries(changed) as Partial<Values>;
}

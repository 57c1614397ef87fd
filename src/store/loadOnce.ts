/**
 * Puts off loading a module until it is needed, and then keeps it. Node resolves
 * every `import()` anew, through any loader that is registered.
 */
export function loadOnce<Module>(
  load: () => Promise<Module>,
): () => Promise<Module> {
  let loading: Promise<Module> | undefined;

  return () => {
    loading ??= load();
    return loading;
  };
}

/**
 * The `touchmove` handler for anything that a finger drags. Chromium takes a quick drag for a fling,
 * even with `touch-action: none`, and the next tap then only stops the fling and clicks nothing.
 */
export const preventFling = (event: TouchEvent): void => event.preventDefault();

import type { ComponentChildren } from 'preact';

/** Moves the keyboard to the card round an element, where a repeated press does nothing. */
export const restOnCard = (element: Element | null): void =>
  element?.closest('section')?.focus({ preventScroll: true });

/** A button that goes once it is pressed, and must not take the keyboard's place with it. */
export const PassingButton = (props: { onPress(): void; children: ComponentChildren }) => (
  <button
    type="button"
    onClick={({ currentTarget }) => {
      restOnCard(currentTarget);
      props.onPress();
    }}
  >
    {props.children}
  </button>
);

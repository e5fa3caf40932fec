/** How much the tokens for type and space have grown, for sizes that are worked out in pixels. */
export const scale = $state({ factor: 1 });

/** A place in a file, or with `view` a tab that is not a file. */
export interface Place {
  id: string;
  view?: boolean;
  line?: number;
  column?: number;
}

const mostPlaces = 50;
/** A move of fewer lines is taken for reading on, not for a jump. */
const jumpLines = 10;

/** The places that the user has been, with a finger on the current one. */
export class Trail {
  constructor(
    readonly places: readonly Place[] = [],
    readonly index = -1,
  ) {}

  /** A jump drops the way forward. Any other move only brings the current place up to date. */
  visit(place: Place, how?: 'edit' | 'jump'): Trail {
    const current = this.places[this.index];
    if (current?.id === place.id) {
      const distance = current.line && place.line ? Math.abs(current.line - place.line) : 0;
      if (how === 'edit' || distance < (how === 'jump' ? 1 : jumpLines))
        return new Trail(this.places.with(this.index, place), this.index);
    }
    const places = [...this.places.slice(0, this.index + 1), place].slice(-mostPlaces);
    return new Trail(places, places.length - 1);
  }

  neighbour(by: 1 | -1): Place | undefined {
    return this.places[this.index + by];
  }

  step(by: 1 | -1): Trail {
    return new Trail(this.places, this.index + by);
  }

  withoutNeighbour(by: 1 | -1): Trail {
    return new Trail(this.places.toSpliced(this.index + by, 1), this.index + Math.min(by, 0));
  }
}

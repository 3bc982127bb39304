package org.slipway.model.policy;

/** Which of the nodes with room a job gets. Lighter nodes come first in every order. */
public enum NodeOrder {
    FIRST,
    LAST,
    /** Those with the least room, which packs jobs together. */
    FULLEST,
    /** Those with the most room, which spreads jobs out. */
    EMPTIEST,
    /** Slurm's best-fitting run of neighbours. */
    NEIGHBOURS,
    /** Those of the smallest class of memory, and of them the last: Maui's MINRESOURCE. */
    SMALLEST,
    /** Those that stay free longest, and else the last: Maui's LASTAVAILABLE. */
    TIGHTEST,
    /** Those that score highest by the node formula, whatever their weight: Maui's PRIORITY. */
    FORMULA
}

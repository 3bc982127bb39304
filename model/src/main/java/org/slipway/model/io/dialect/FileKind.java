package org.slipway.model.io.dialect;

/** What a file is. One that could be of several kinds is of the first. */
public enum FileKind {
    /** Slipway's own. */
    SAVED,
    /** Of a scheduler's daemon. It may go with any other file. */
    LOG,
    /** JSON or XML that lists jobs or nodes. */
    DOCUMENT,
    /** A log of the jobs that have ended. */
    ACCOUNTING,
    /** Output or configuration that goes only with more from the same scheduler. */
    LISTING,
    /** In the Standard Workload Format. */
    TRACE,
    /** Text that may hold the output of several programs, such as a resource manager and its scheduler. */
    REPORT
}

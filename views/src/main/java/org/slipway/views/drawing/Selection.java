package org.slipway.views.drawing;

/** What is selected in every view: a job, with the task that was picked; or else a node; or nothing. */
public record Selection(int job, int task, int node) {
    public static final Selection NONE = new Selection(-1, -1, -1);

    public static Selection ofTask(int job, int task) {
        return new Selection(job, task, -1);
    }

    public static Selection ofNode(int node) {
        return new Selection(-1, -1, node);
    }

    public boolean hasJob() {
        return job >= 0;
    }

    public boolean hasNode() {
        return node >= 0;
    }
}

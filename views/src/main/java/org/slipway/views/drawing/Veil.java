package org.slipway.views.drawing;

import java.util.Optional;
import org.slipway.model.lesson.Secret;
import org.slipway.model.workload.Job;

/** What a lesson changes in the views: waiting jobs are drawn as shapes, and an open question's answer is not. */
public record Veil(boolean lesson, Optional<Secret> secret) {
    public static final Veil NONE = new Veil(false, Optional.empty());

    /** Whether a question is open, so that reasons and counts are not spelled out. */
    public boolean asking() {
        return secret.isPresent();
    }

    public boolean asks(String quantity) {
        return secret.filter(one -> one.quantity().equals(quantity)).isPresent();
    }

    public boolean hidesForecast() {
        return secret.filter(Secret::forecast).isPresent();
    }

    public boolean hidesAPromise() {
        return secret.filter(one -> !one.job().isEmpty()).isPresent();
    }

    public boolean hides(Job job) {
        return secret.isPresent() && secret.get().job().equals(job.id());
    }
}

package org.slipway.model.io.pbs;

import java.util.List;
import org.slipway.model.io.dialect.ConfigFile;
import org.slipway.model.io.dialect.Wording;
import org.slipway.model.policy.Setting;

/** Another scheduler's rules stand in for those of PBS Pro, so no setting that was rehearsed is one that it could be given. */
record PbsProConfigFile() implements ConfigFile {
    @Override
    public String name() {
        return "sched_config";
    }

    @Override
    public String reload(List<String> lines) {
        return "send pbs_sched a SIGHUP";
    }

    @Override
    public Wording setting(Setting.Value<?> value) {
        return Wording.NONE.noting("PBS Pro's own rules are not modelled, so no setting is exported.");
    }
}

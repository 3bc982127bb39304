package org.slipway.app.cli;

import java.util.ArrayList;
import java.util.List;
import org.slipway.model.cluster.HostList;
import org.slipway.model.message.Phrases;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Prints the hosts of a host list, one a line.")
final class HostsCommand implements Runnable {
    @Parameters(paramLabel = "EXPR", arity = "1..*", description = "Such as 'n[01-04,07],gpu1' or 'bgp[000x011]'.")
    private List<String> lists = new ArrayList<>();

    @Mixin
    private final Console console = new Console();

    @Override
    public void run() {
        HostList.expand(String.join(",", lists)).forEach(host -> console.out().println(Phrases.printable(host)));
    }
}

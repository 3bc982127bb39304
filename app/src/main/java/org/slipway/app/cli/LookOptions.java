package org.slipway.app.cli;

import org.jspecify.annotations.Nullable;
import org.slipway.model.message.BadInputException;
import org.slipway.views.drawing.machine.Look;
import org.slipway.views.drawing.machine.Shading;
import picocli.CommandLine.Option;

/** How {@code render} looks at the machine. */
final class LookOptions {
    enum Axis {
        X,
        Y,
        Z
    }

    @Option(
            names = "--axis",
            paramLabel = "AXIS",
            description = "x, y or z, for the next three options. For racks: along a row, up, and across the rows.")
    private @Nullable Axis axis;

    @Option(names = "--spread", paramLabel = "SHARE", description = "Pulls the machine's planes apart, from 0 to 1.")
    private double spread;

    @Option(names = "--slice", paramLabel = "PLANE", description = "Shows one plane only, counted from 0.")
    private @Nullable Integer slice;

    @Option(names = "--along", description = "Looks along the axis.")
    private boolean along;

    @Option(
            names = "--fade",
            negatable = true,
            description = "Fades what has no part in --job. By default, on a torus.")
    private @Nullable Boolean fade;

    @Option(
            names = "--shade",
            paramLabel = "BY",
            description = "time-left or until-free, for the machine or its racks, in place of --colour.")
    private String shade = "";

    Shading shading() {
        return switch (shade) {
            case "" -> Shading.AS_CHART;
            case "time-left" -> Shading.TIME_LEFT;
            case "until-free" -> Shading.UNTIL_FREE;
            default -> throw new BadInputException("--shade must be time-left or until-free, not '" + shade + "'");
        };
    }

    Look applyTo(Look home) {
        if (!(spread >= 0 && spread <= 1) || (slice != null && slice < 0)) {
            throw new BadInputException("--spread must be from 0 to 1, and --slice at least 0");
        }
        Look look = home.onAxis(axis == null ? home.axis() : "XYZ".indexOf(axis.name()))
                .spreadBy(spread)
                .shaded(shading())
                .slicedAt(slice == null ? Look.WHOLE : slice)
                .fading(fade == null ? home.fades() : fade);
        return along ? look.alongAxis() : look;
    }
}

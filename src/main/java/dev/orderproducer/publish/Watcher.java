package dev.orderproducer.publish;

import dev.orderproducer.order.InputListener;
import dev.orderproducer.run.Progress;
import dev.orderproducer.run.StopSignal;

/** Whoever started a run: how they stop it, and where they hear of it. */
public record Watcher(StopSignal stop, InputListener user, Progress progress) {}

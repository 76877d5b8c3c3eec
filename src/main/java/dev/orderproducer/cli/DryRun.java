package dev.orderproducer.cli;

import dev.orderproducer.cluster.Waiter;
import dev.orderproducer.format.OrderPrinter;
import dev.orderproducer.order.Count;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.publish.InputCheck;
import dev.orderproducer.publish.Plan;
import dev.orderproducer.publish.Progress;

/**
 * {@code --dry-run}: the check of a real run, and then the orders on stdout instead of in Kafka.
 */
record DryRun(Context context, Plan plan, Progress progress) {

  int print(OrderSource source) {
    Waiter waiter = context.cluster().waiter();
    InputCheck check = new InputCheck(plan, context.terminal().problems(), waiter, () -> {});
    check.run(progress.of("Checking", source));
    OrderPrinter printer = context.terminal().orderPrinter();
    source.read(
        (order, place) -> {
          waiter.stop().check();
          printer.print(order.plus(plan.headers()), null);
        });
    printer.flush();
    waiter.note("Dry run: " + Count.of(check.orders(), "order") + " checked, nothing sent.");
    return ExitCode.OK;
  }
}

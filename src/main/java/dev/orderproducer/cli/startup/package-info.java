/** Has Kafka's classes ready sooner, since loading them is most of a short run. */
@NullMarked
package dev.orderproducer.cli.startup;

import org.jspecify.annotations.NullMarked;

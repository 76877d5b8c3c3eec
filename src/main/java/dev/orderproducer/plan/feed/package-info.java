/**
 * What a feed has sent of each file and of each key, and what follows for a run. Nothing here asks
 * a server.
 */
@NullMarked
package dev.orderproducer.plan.feed;

import org.jspecify.annotations.NullMarked;

package dev.orderproducer.publish;

import dev.orderproducer.publish.outcome.ReceiptLog;
import dev.orderproducer.settings.Consent;

/** How a run is asked to send. The run closes the receipts. */
public record SendOptions(CommitOptions commits, ReceiptLog receipts, Consent consent) {}

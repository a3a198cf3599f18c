package flowopt.bench.kettle.rows;

import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.pentaho.di.core.KettleEnvironment;
import org.pentaho.di.core.logging.LogLevel;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepAdapter;
import org.pentaho.di.trans.step.StepInterface;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/**
 * Runs flows in turn in one Kettle, and prints for each run its file, its wall time and the CPU
 * time of its step x, in nanoseconds. The arguments are data, output, rounds, and then the files.
 */
public final class InOneJvm {
  private InOneJvm() {}

  public static void main(String[] args) throws Exception {
    KettleEnvironment.init(false);
    Map<String, TransMeta> flows = new LinkedHashMap<>();
    for (int i = 3; i < args.length; i++) {
      flows.put(args[i], new TransMeta(args[i]));
    }
    for (int round = Integer.parseInt(args[2]); round > 0; round--) {
      for (Map.Entry<String, TransMeta> flow : flows.entrySet()) {
        System.out.println("run\t" + flow.getKey() + "\t" + run(flow.getValue(), args[0], args[1]));
      }
    }
    System.exit(0);
  }

  private static String run(TransMeta flow, String data, String output) throws Exception {
    long began = System.nanoTime();
    Trans trans = new Trans(flow);
    trans.setLogLevel(LogLevel.MINIMAL);
    trans.setParameterValue("DATA_DIR", data);
    trans.setParameterValue("OUTPUT_DIR", output);
    trans.prepareExecution(null);
    AtomicLong cpu = new AtomicLong();
    CountDownLatch running = new CountDownLatch(trans.getSteps().size());
    for (StepMetaDataCombi copy : trans.getSteps()) {
      copy.step.addStepListener(
          new StepAdapter() {
            @Override
            public void stepFinished(Trans run, StepMeta step, StepInterface finished) {
              if (step.getName().equals("x")) {
                cpu.set(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime());
              }
              running.countDown();
            }
          });
    }
    trans.startThreads();
    running.await();
    if (trans.getErrors() > 0) {
      System.exit(1);
    }
    return (System.nanoTime() - began) + "\t" + cpu;
  }
}

package flowopt.steps.target;

import flowopt.steps.StepType;
import org.jspecify.annotations.Nullable;

/** The step types of this package, by their ids in lower case. */
public final class TargetSteps {
  private TargetSteps() {}

  public static @Nullable StepType find(String id) {
    switch (id) {
      case "textfileoutput":
      case "textfileoutputlegacy":
        return FileOutputs::text;
      case "xmloutput":
        return FileOutputs::xml;
      case "exceloutput":
      case "typeexitexcelwriterstep":
        return FileOutputs::excel;
      case "jsonoutput":
        return FileOutputs::json;
      case "propertyoutput":
        return FileOutputs::properties;
      case "sqlfileoutput":
      case "cubeoutput":
        return FileOutputs::wholeRows;
      case "tableoutput":
        return TableOutputs::insert;
      case "insertupdate":
      case "delete":
        return TableOutputs::byKey;
      case "update":
        return TableOutputs::update;
      case "synchronizeaftermerge":
        return TableOutputs::synchronize;
      case "pgbulkloader":
      case "mysqlbulkloader":
      case "orabulkloader":
      case "monetdbbulkloader":
      case "gpload":
        return TableOutputs::bulkLoad;
      case "execsql":
        return TableOutputs::script;
      case "execsqlrow":
        return TableOutputs::scriptInField;
      case "rest":
        return WebCalls::rest;
      case "http":
      case "httppost":
        return WebCalls::http;
      case "rowstoresult":
      case "mappingoutput":
        return Reports::rowsToCaller;
      case "filestoresult":
        return Reports::filesToCaller;
      case "setvariable":
        return Reports::setVariables;
      case "writetolog":
        return Reports::writeToLog;
      case "abort":
        return Reports::abort;
      case "mapping":
      case "simplemapping":
      case "transexecutor":
      case "singlethreader":
      case "metainject":
        return new Opaque("it runs another transformation");
      case "jobexecutor":
        return new Opaque("it runs a job");
      case "userdefinedjavaclass":
        return new Opaque("its Java class can do anything");
      case "dbproc":
        return new Opaque("it calls a stored procedure");
      default:
        return null;
    }
  }
}

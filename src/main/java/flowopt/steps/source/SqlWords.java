package flowopt.steps.source;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/**
 * The words of SQL dialects, in lower case, by what they can do. A dialect's list holds its
 * harmless functions, and the keywords and types that a bracket may follow.
 */
final class SqlWords {
  /** What can write or lock from inside a query. */
  static final Set<String> WRITING = words("insert update delete merge upsert into lock procedure");

  /** These count anywhere if a statement needs no semicolon before it. */
  static final Set<String> STATEMENTS =
      words(
          "call exec execute create drop alter truncate grant revoke deny updlock xlock"
              + " holdlock tablock tablockx declare set commit rollback begin waitfor shutdown"
              + " dbcc kill backup restore reconfigure checkpoint writetext updatetext disable"
              + " enable");

  static final Set<String> VOLATILE =
      words(
          "now sysdate systimestamp getdate getutcdate sysdatetime current_timestamp"
              + " current_time localtime localtimestamp curtime utc_timestamp clock_timestamp rand"
              + " random uuid newid sys_guid gen_random_uuid random_uuid");

  private static final String IN_THE_STANDARD =
      "select from where and or not in exists on using join as by having case when then"
          + " else union all any some intersect except distinct between like is over group"
          + " within values with char character varchar varying decimal numeric float"
          + " timestamp time count sum avg min max row_number rank dense_rank cast coalesce"
          + " nullif abs floor power sqrt exp upper lower trim substring position extract"
          + " char_length character_length octet_length mod current_timestamp";

  /** What the dialects below share. */
  private static final String WIDESPREAD =
      IN_THE_STANDARD
          + " "
          + "lag lead first_value last_value ntile percent_rank cume_dist sin cos tan asin"
          + " acos atan sign round replace ltrim rtrim concat log";

  static final Set<String> STANDARD = words(IN_THE_STANDARD);

  static final Set<String> POSTGRESQL =
      widespreadAnd(
          "ilike filter limit offset lateral rollup cube sets row array interval"
              + " materialized zone nchar stddev stddev_pop stddev_samp variance var_pop var_samp"
              + " string_agg array_agg bool_and bool_or grouping nth_value percentile_cont"
              + " percentile_disc convert greatest least ceil ceiling trunc pow ln log10 pi atan2"
              + " radians degrees div concat_ws substr left right initcap btrim lpad rpad length"
              + " translate reverse repeat strpos split_part ascii chr format md5 regexp_replace"
              + " regexp_matches to_char to_date to_number to_timestamp date date_part date_trunc"
              + " age unnest generate_series array_to_string string_to_array encode decode now"
              + " current_time localtime localtimestamp clock_timestamp random gen_random_uuid");

  /** What MySQL and MariaDB both have. */
  static final Set<String> MYSQL =
      widespreadAnd(
          "limit row interval index partition div binary datetime nchar stddev stddev_pop"
              + " stddev_samp variance var_pop var_samp group_concat nth_value convert isnull"
              + " ifnull if greatest least ceil ceiling truncate pow ln log10 pi atan2 radians"
              + " degrees concat_ws substr substring_index left right mid ucase lcase lpad rpad"
              + " length reverse repeat space instr locate ascii format soundex md5 sha1 sha2 hex"
              + " unhex field find_in_set regexp_replace regexp_substr regexp_instr date year"
              + " quarter month week day hour minute second dayofweek dayofmonth dayofyear weekday"
              + " weekofyear yearweek dayname monthname date_format date_add date_sub adddate"
              + " subdate datediff timediff timestampdiff timestampadd last_day makedate"
              + " str_to_date from_unixtime unix_timestamp to_days from_days time_to_sec"
              + " sec_to_time convert_tz curdate current_date json_extract json_value json_unquote"
              + " now sysdate current_time localtime localtimestamp curtime utc_timestamp rand"
              + " uuid");

  static final Set<String> ORACLE =
      widespreadAnd(
          "minus lateral pivot unpivot for rollup cube sets keep partition varchar2 nchar"
              + " nvarchar2 number median stddev stddev_pop stddev_samp variance var_pop var_samp"
              + " listagg grouping nth_value percentile_cont percentile_disc convert nvl nvl2"
              + " decode greatest least ceil trunc ln atan2 substr initcap lpad rpad length"
              + " translate reverse instr ascii chr soundex regexp_replace regexp_substr"
              + " regexp_like regexp_instr to_char to_date to_number to_timestamp add_months"
              + " months_between last_day json_value localtimestamp sys_guid");

  static final Set<String> SQL_SERVER =
      widespreadAnd(
          "top apply pivot unpivot for rollup cube sets index nchar nvarchar binary"
              + " varbinary datetime2 count_big stdev string_agg grouping percentile_cont"
              + " percentile_disc try_cast convert try_convert isnull iif greatest least isnumeric"
              + " isdate ceiling log10 pi radians degrees concat_ws left right len datalength"
              + " translate reverse replicate space stuff charindex patindex ascii format str"
              + " soundex hashbytes checksum year month day datepart datename dateadd datediff"
              + " eomonth datefromparts json_value getdate getutcdate sysdatetime rand newid");

  static final Set<String> H2 =
      widespreadAnd(
          "minus ilike filter limit offset row array interval varchar2 nchar nvarchar"
              + " number binary varbinary median stddev stddev_pop stddev_samp variance var_pop"
              + " var_samp group_concat string_agg listagg array_agg bool_and bool_or nth_value"
              + " percentile_cont percentile_disc convert ifnull nvl nvl2 decode greatest least"
              + " ceil ceiling trunc truncate ln log10 pi atan2 radians degrees concat_ws substr"
              + " left right ucase lcase lpad rpad length translate repeat space instr locate"
              + " ascii chr soundex regexp_replace regexp_substr regexp_like to_char year quarter"
              + " month week day hour minute second dayofweek dayofmonth dayofyear dayname"
              + " monthname date_trunc dateadd datediff timestampdiff timestampadd curdate"
              + " current_date unnest generate_series system_range now sysdate current_time"
              + " localtime localtimestamp curtime rand random uuid random_uuid");

  static final Set<String> SQLITE =
      widespreadAnd(
          "filter limit offset group_concat nth_value ifnull iif substr length instr hex"
              + " date datetime strftime json_extract random");

  private SqlWords() {}

  private static Set<String> widespreadAnd(String own) {
    return words(WIDESPREAD + " " + own);
  }

  static Set<String> words(String list) {
    return Collections.unmodifiableSet(new HashSet<>(Arrays.asList(list.split(" ", -1))));
  }
}

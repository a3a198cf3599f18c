package flowopt.steps.source;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** The words of common SQL dialects, in lower case, by what they can do. */
final class SqlWords {
  /** SQL Server needs no semicolon between statements, so these count anywhere. */
  static final Set<String> WRITING =
      words(
          "insert update delete merge upsert into call exec execute create drop alter truncate"
              + " grant revoke deny lock updlock xlock holdlock tablock tablockx declare set commit"
              + " rollback begin procedure waitfor shutdown dbcc kill backup restore reconfigure"
              + " checkpoint writetext updatetext disable enable");

  static final Set<String> VOLATILE =
      words(
          "now sysdate systimestamp getdate getutcdate sysdatetime current_timestamp current_time"
              + " localtime localtimestamp curtime utc_timestamp clock_timestamp rand random uuid"
              + " newid sys_guid gen_random_uuid random_uuid");

  /** Keywords and type names that a bracket may follow. */
  private static final Set<String> SYNTAX =
      words(
          "select from where and or not in exists on using join as by having case when then else"
              + " union all any some intersect except minus distinct between like ilike is over"
              + " filter group within values with top limit offset lateral apply pivot unpivot for"
              + " rollup cube sets row array interval index materialized div zone char character"
              + " varchar varchar2 nchar nvarchar nvarchar2 varying decimal numeric number float"
              + " binary varbinary datetime datetime2 timestamp time keep partition");

  private static final Set<String> PURE =
      words(
          "count count_big sum avg min max median stddev stddev_pop stddev_samp stdev variance"
              + " var_pop var_samp group_concat string_agg listagg array_agg bool_and bool_or"
              + " grouping row_number rank dense_rank ntile lag lead first_value last_value"
              + " nth_value percent_rank cume_dist percentile_cont percentile_disc cast try_cast"
              + " convert try_convert coalesce nullif isnull ifnull nvl nvl2 decode if iif greatest"
              + " least isnumeric isdate abs ceil ceiling floor round trunc truncate mod power pow"
              + " sqrt exp ln log log10 sign pi sin cos tan asin acos atan atan2 radians degrees"
              + " concat concat_ws substr substring substring_index left right mid upper lower"
              + " ucase lcase initcap trim ltrim rtrim btrim lpad rpad length len char_length"
              + " character_length octet_length datalength replace translate reverse repeat"
              + " replicate space stuff instr locate position strpos charindex patindex split_part"
              + " ascii chr format str soundex md5 sha1 sha2 hashbytes checksum hex unhex field"
              + " find_in_set regexp_replace regexp_substr regexp_like regexp_instr regexp_matches"
              + " to_char to_date to_number to_timestamp date year quarter month week day hour"
              + " minute second dayofweek dayofmonth dayofyear weekday weekofyear yearweek dayname"
              + " monthname extract date_part datepart datename date_trunc date_format date_add"
              + " date_sub adddate subdate dateadd datediff timediff timestampdiff timestampadd"
              + " add_months months_between last_day eomonth datefromparts makedate str_to_date"
              + " strftime from_unixtime unix_timestamp to_days from_days time_to_sec sec_to_time"
              + " convert_tz age curdate current_date unnest generate_series system_range"
              + " array_to_string string_to_array json_extract json_value json_unquote encode");

  private SqlWords() {}

  static boolean isHarmlessCall(String word) {
    return SYNTAX.contains(word) || PURE.contains(word) || VOLATILE.contains(word);
  }

  private static Set<String> words(String list) {
    return new HashSet<>(Arrays.asList(list.split(" ", -1)));
  }
}

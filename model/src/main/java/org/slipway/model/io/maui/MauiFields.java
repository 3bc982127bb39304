package org.slipway.model.io.maui;

import java.util.List;
import java.util.stream.Stream;
import org.slipway.model.io.text.FieldTable;
import org.slipway.model.io.text.FieldTable.Values;
import org.slipway.model.policy.Credential;
import org.slipway.model.policy.Setting;
import org.slipway.model.policy.Throttle;
import org.slipway.model.schedulers.Catalogue;

/** What becomes of each parameter of Maui 3.3.1, of Moab's usual ones, and of what {@code showq} and {@code checkjob} say of a job. */
final class MauiFields {
    private static final String NO_FACTOR = "it adds nothing to a priority";
    private static final String NO_LIMIT = "no job waits for this limit";

    static final FieldTable PARAMETER = FieldTable.of("Maui parameter")
            .quotingValues()
            .unsetAt("[NONE]")
            .translated(Catalogue.SETTINGS.stream()
                    .flatMap(setting -> setting.aliases().stream())
                    .filter(alias -> alias.dialect() == Setting.Dialect.MAUI
                            && !alias.name().equals("PRIORITYF"))
                    .map(Setting.Alias::name)
                    .toList())
            .translated(Stream.of(Credential.Kind.values())
                    .map(kind -> kind + "CFG")
                    .toList())
            .translated(List.of("SERVICEWEIGHT", "SERVICECAP", "XFWEIGHT"))
            .modelled("""
                    RESERVATIONPOLICY NODEACCESSPOLICY NODEALLOCATIONPOLICY JOBNODEMATCHPOLICY FSPOLICY FSDECAY
NODECFG SRCFG REJECTNEGPRIOJOBS""")
            // Hosts, files, people, logs, statistics and Maui's own simulator.
            .harmless("""
                    SERVER* SCHEDCFG ADMIN* LOG* USESYSLOG SIM* STAT* PLOT* STEPCOUNT TRAP* CHECKPOINT* TOOLSDIR LOCKFILE CLIENT*
                    MAIL* NOTIFICATION* FEEDBACKPROGRAM DISPLAY* USEDATABASE USEJOBREGEX DEFAULTDOMAIN DEFAULTQMHOST
                    DIRECTORYSERVER EVENTSERVER MCSOCKETPROTOCOL COMPUTEHOSTS COMINTERFRAMECOST COMINTRAFRAMECOST
                    RESOURCECOLLECTIONPOLICY RESOURCEDAEMON RESOURCEDATAFILE RESOURCELOCKFILE RESOURCEPORT
                    RESOURCEREPORTWAIT RESOURCESAMPLEINTERVAL REMOTESTARTCOMMAND RESCTLPOLICY METAMAXTASKS
                    RECORDEVENTLIST MAXJOB MAXNODE""")
            // How the resource manager is reached. Besides the polls, a pass runs at every event.
            .harmless("""
                    RM* APIFAILURETHRESHHOLD MAXSLEEPITERATION JOBAGGREGATIONTIME NODEPOLLFREQUENCY JOBSYNCTIME
                    NODESYNCTIME JOBPURGETIME JOBCPURGETIME NODEPURGETIME JOBMAXSTARTTIME MINADMINSTIME MINDISPATCHTIME
                    IGNPBSGROUPLIST""")
            // What happens to a job once it runs; and a request of several parts is itself reported.
            .harmless("""
                    JOBMAXOVERRUN WCVIOLATIONACTION ENFORCERESOURCELIMITS RESOURCELIMITPOLICY RESLIMITPOLICY USECPUTIME
                    TASKDISTRIBUTIONPOLICY ENABLEMULTIREQJOBS""")
            .reported("BACKFILLPOLICY", Values.unless("FIRSTFIT BESTFIT NONE OFF ON"), "backfill is by first fit")
            .reported("BACKFILLMETRIC", Values.unless("PROCS"), "the best fit is by processors")
            .reported(
                    "BACKFILLTYPE BACKFILLMAXSCHEDULES BACKFILLPROCFACTOR BFCHUNK* BFPRIORITYPOLICY BFVIRTUALWALLTIME*",
                    Values.unless("0"),
                    "backfill goes on as usual")
            .reported(
                    "RESERVATIONPOLICY", Values.unless("HIGHEST CURRENTHIGHEST NEVER"), "reservations are made afresh")
            .reported(
                    "RESERVATIONQOSLIST RESERVATIONTHRESHOLD*",
                    Values.unless("ALL"),
                    "all jobs share the first RESERVATIONDEPTH")
            .mentioned(
                    "RESDEPTH RESERVATIONRETRYTIME",
                    Values.ANY,
                    "a node takes any number of reservations, and each is kept")
            .reported("NODEACCESSPOLICY", Values.unless("SHARED SINGLEJOB"), "nodes are shared")
            .reported(
                    "NODEALLOCATIONPOLICY",
                    Values.unless("FIRSTAVAILABLE LASTAVAILABLE MINRESOURCE PRIORITY CONTIGUOUS"),
                    "nodes go as under LASTAVAILABLE")
            .reported(
                    "JOBNODEMATCHPOLICY",
                    Values.unless("EXACTNODE"),
                    "a node may take several of a job's groups of processors")
            .reported(
                    "FSPOLICY",
                    Values.unless("DEDICATEDPS PSDEDICATED ON NONE OFF"),
                    "usage is in dedicated processor-seconds")
            .reported("""
                    TARG* *TARGETWEIGHT USAGE*WEIGHT USAGE*CAP ATTR* BYPASS* SPVIOLATION* CONSUMED* REMAINING* PERCENT*
                    DISKWEIGHT DISKCAP SWAPWEIGHT SWAPCAP UJOBWEIGHT UPROCWEIGHT DIRECTSPECWEIGHT UFSWEIGHT GFSWEIGHT
                    AFSWEIGHT FSJPUWEIGHT FSPPUWEIGHT FSPSPUWEIGHT USERPRIOWEIGHT JOBPRIOF""", Values.unless("0"), NO_FACTOR)
            .reported("""
                    USERCAP GROUPCAP ACCOUNTCAP QOSCAP CLASSCAP FSUSERCAP FSGROUPCAP FSACCOUNTCAP FSQOSCAP FSCLASSCAP NODECAP
                    PROCCAP MEMCAP PSCAP PECAP WALLTIMECAP SERVICEWCAP XFMINWCLIMIT""", Values.unless("0"), "this part of a priority has no bound")
            .reported("""
                    JOBPRIOACCRUALPOLICY USESYSTEMQUEUETIME USELOCALMACHINEPRIORITY FSENFORCEMENT FSSECONDARYGROUPS
                    FSCONFIGFILE FSTREE* USEMACHINESPEED*""", Values.unless("FALSE OFF"), "priority and usage are worked out as usual")
            .reported(
                    "MAXJOBPER* MAXJOBQUEUEDPER* MAXNODEPER* MAXPEPER* MAXPROCPER* MAXPROCSECONDPER* SMAX* SYSTEMMAX* SYSCFG",
                    Values.unless("OFF 0 -1"),
                    NO_LIMIT)
            .reported("""
                    SRACCESS SRACCOUNTLIST SRCHARGEACCOUNT SRCLASSLIST SRDAYS SRDEPTH SRENDTIME SRFEATURES SRFLAGS
                    SRGROUPLIST SRHOSTLIST SRIDLETIME SRMAX* SRMIN* SRNAME SRPARTITION SRPERIOD SRPRIORITY SRQOSLIST
                    SRRESOURCES SRSTARTTIME SRTASKCOUNT SRTIMELOGIC SRTPN SRUSERLIST SRWENDTIME SRWSTARTTIME QOSFLAGS
                    QOSNAME QOSPRIORITY QOSQTWEIGHT QOSTARGET* QOSXFWEIGHT""", "only the forms with SRCFG and QOSCFG are read")
            .reported("""
                    NODESET* NODEALLOCMAXPS ALLOCLOCALITYPOLICY NODEAVAILABILITYPOLICY NODELOADPOLICY NODEMAXLOAD
                    NODEUNTRACKEDLOADFACTOR NODECPUOVERCOMMITFACTOR NODEMEMOVERCOMMITFACTOR NODEDOWNSTATEDELAYTIME
                    FEATURE*HEADER PARIGNQUEUELIST PARCFG DEFAULTCLASSLIST MACHINECONFIGFILE JOBSIZEPOLICY""", "a node that is up serves any job that fits")
            .reported("ENABLEMULTINODEJOBS", Values.when("FALSE"), "a job may span nodes")
            .reported("PREEMPTPOLICY PREEMPTIONPOLICY", "no job is preempted")
            .reported("BANK* AMCFG DEFAULTACCOUNT", "no job waits for an allocation")
            .reported("REMAPCLASS* JOBCFG JOBMATCHCFG IDCFG", "jobs and credentials stay as they are listed")
            .mentioned("SERVERMODE", Values.unless("NORMAL"), "jobs start as in the mode NORMAL")
            .build();

    /** Of USERCFG, GROUPCFG, ACCOUNTCFG, QOSCFG and CLASSCFG. */
    static final FieldTable CREDENTIAL = FieldTable.of("attribute of a credential")
            .translated(Stream.of(Throttle.Kind.values()).map(Enum::name).toList())
            .modelled("PRIORITY FSTARGET")
            .harmless("ID NAME COMMENT EMAILADDRESS ENABLEPROFILING MANAGERS OVERRUN WCOVERRUN")
            .reported("""
                    MAXPE* MAXWC* MAXINODE MAXIPE MAXIPS MAXIWC MAXIMEM OMAX* MAXPROCPERNODE* MAXNODEPERJOB MAXPROCPERJOB
                    MINPROC MAX.* MIN.* MAXGRES* MAX*]""", NO_LIMIT)
            .reported("XFWEIGHT QTWEIGHT XFTARGET QTTARGET FSWEIGHT FSCAP", NO_FACTOR)
            .reported(
                    "QDEF QLIST ADEF ALIST CDEF CLIST MEMBERULIST DEFAULT.WCLIMIT",
                    "a job has the credentials and the limit that are listed for it")
            .reported(
                    "PDEF PLIST HOSTLIST DEFAULT.FEATURES NODEACCESSPOLICY OCNODE OCDPROCFACTOR",
                    "its jobs may share any node")
            .reported("QFLAGS JOBFLAGS FLAGS STATE", "its jobs are scheduled like any others")
            .build();

    static final FieldTable NODE = FieldTable.of("attribute of NODECFG")
            .modelled("PRIORITY PRIORITYF")
            .harmless("FRAME RACK SLOT NODEID NODETYPE STAT* SIZE")
            .reported("MAXJOB* MAXLOAD MAXPEPERJOB MAXPROC*", NO_LIMIT)
            .reported("""
                    ACCESS ARCH OS NETWORK FEATURES PARTITION GRES RESOURCES CFG* RC* RA* AVL* NODESTATE LOAD* EXTLOAD
                    SPEED* PROCSPEED PRIOWEIGHT USAGEWEIGHT TASKCOUNT""", "the node is as the resource manager lists it")
            .build();

    static final FieldTable STANDING = FieldTable.of("attribute of SRCFG")
            .modelled("PERIOD DAYS STARTTIME ENDTIME HOSTLIST TASKCOUNT NODEFEATURES TIMELIMIT MAXTIME")
            .translated(List.of("USERLIST", "GROUPLIST", "ACCOUNTLIST", "CLASSLIST", "QOSLIST"))
            // Every occurrence is planned, however many Maui makes ahead.
            .harmless("DEPTH NAME OWNER CHARGEACCOUNT STIDLETIME STTOTALTIME")
            .reported("RESOURCES TPN PARTITION", "it takes whole nodes, of any partition")
            .reported("JOBATTRLIST PROCLIMIT TASKLIMIT", "this admits no job")
            .reported(
                    "FLAGS ACCESS PRIORITY IDLETIME WSTARTTIME WENDTIME ROLLBACKOFFSET",
                    "it keeps its nodes and its times")
            .build();

    static final FieldTable STATE = FieldTable.of("state of a job in showq or checkjob")
            .modelled("Running Starting Suspended Completed Removed Vacated Canceling Deferred *Hold")
            .harmless("Idle")
            .reported("Suspended", "the job is taken to run, and keeps its processors")
            .reported(
                    "Blocked NotQueued Staging Staged Migrated SubmitErr NotRun Lost Unknown None",
                    "the job is taken to be idle")
            .build();

    static final FieldTable FLAG = FieldTable.of("flag of a job in checkjob")
            // These tell how it started, or matter only to preemption, which is reported where it is configured.
            .harmless(
                    "BACKFILL RESTARTABLE PREEMPTEE PRESTART BENCHMARK GLOBALQUEUE REMOTE SPVIOLATION INTERACTIVE FSVIOLATION [NONE]")
            .reported(
                    "HOSTLIST ADVRES* BYNAME RESMAP DEDICATEDNODE NASINGLETASK SHAREDRESOURCES SPAN IGNNODEPOLICIES",
                    "it is placed by what else is known of its request")
            .reported("PREEMPTOR NOQUEUE BESTEFFORT NORMSTART IGNPOLICIES", "it waits and starts like any other")
            .build();

    /** The labels in checkjob's account of a request. The rest of its text is prose, and is not gone through. */
    static final FieldTable NEED = FieldTable.of("need of a job in checkjob")
            .unsetAt("[NONE] --- 0 0M ALL [ALL] SHARED")
            .reported("Opsys Arch Network Memory Disk Swap Partition NodeAccess", "any node will do")
            .reported("Depend", "it waits for no job, unless qstat says so")
            .build();

    private MauiFields() {}
}
